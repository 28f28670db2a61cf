#include "server/media/gltf_file.hpp"

#include "common/base/byte_io.hpp"
#include "common/base/text.hpp"

#include <cmath>

namespace farvox::server {
namespace {

constexpr std::string_view binary_magic = "glTF";
constexpr size_t binary_header_bytes = 12;
constexpr size_t chunk_header_bytes = 8;
constexpr size_t quoted_bytes = 200;

std::string quoted_words(std::string_view text) {
    return escape_controls(trim(text.substr(0, std::min(text.find('\n'), quoted_bytes))));
}

std::string_view json_of(std::string_view bytes) {
    if (!bytes.starts_with(binary_magic)) {
        return bytes;
    }
    ByteReader in(bytes_of(bytes));
    in.take(binary_header_bytes);
    const size_t size = in.read<uint32_t>();
    in.read<uint32_t>();
    return text_of(in.take(size));
}

// tinygltf recurses as deep as the text goes.
bool nests_too_deep(std::string_view json) {
    size_t depth = 0;
    bool in_string = false;
    for (size_t at = 0; at < json.size() && depth <= limits::gltf_nesting; ++at) {
        const char c = json[at];
        if (in_string && c == '\\') {
            ++at;
        } else if (c == '"') {
            in_string = !in_string;
        } else if (!in_string && (c == '[' || c == '{')) {
            ++depth;
        } else if (!in_string && (c == ']' || c == '}') && depth > 0) {
            --depth;
        }
    }
    return depth > limits::gltf_nesting;
}

// All that tinygltf knows of files.
struct Links {
    const LinkedFiles& files;
    size_t bytes_left = limits::gltf_linked_bytes;
    std::optional<Error> failure;

    static bool read(std::vector<unsigned char>* out, std::string* /*error*/, const std::string& path, void* self) {
        Links& links = *static_cast<Links*>(self);
        const std::string* bytes = links.files(path);
        if (bytes == nullptr) {
            links.failure = fail("it names '{}', which is no file of this mod", quoted_words(path));
        } else if (bytes->size() > links.bytes_left) {
            links.failure =
                fail("the files that it names hold more than {} MiB", limits::gltf_linked_bytes / limits::mib);
        } else {
            links.bytes_left -= bytes->size();
            out->assign(bytes->begin(), bytes->end());
        }
        return !links.failure;
    }

    tinygltf::FsCallbacks callbacks() {
        return {[](const std::string& /*path*/, void* /*self*/) { return true; },
                [](const std::string& path, void* /*self*/) { return path; }, read, nullptr, this};
    }
};

// Pictures are decoded later, and only those in use. tinygltf has not checked that a view lies in its buffer.
bool keep_encoded(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
                  int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* /*user*/) {
    if (image->bufferView == -1) {
        image->image.assign(bytes, bytes + size);
    }
    return true;
}

template <typename Stored>
float read_component(const uint8_t* bytes, bool normalised) {
    Stored value{};
    std::memcpy(&value, bytes, sizeof(value));
    const auto number = static_cast<float>(value);
    return normalised && std::is_integral_v<Stored>
               ? std::max(number / static_cast<float>(std::numeric_limits<Stored>::max()), -1.0F)
               : number;
}

using ComponentReader = float (*)(const uint8_t*, bool);

ComponentReader reader_of(int component_type) {
    switch (component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return read_component<int8_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return read_component<uint8_t>;
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return read_component<int16_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return read_component<uint16_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return read_component<uint32_t>;
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return read_component<float>;
    default:
        return nullptr;
    }
}

} // namespace

Result<GltfFile> GltfFile::parse(std::string_view bytes, const LinkedFiles& linked) {
    if (nests_too_deep(json_of(bytes))) {
        return fail("it nests more than {} deep", limits::gltf_nesting);
    }
    Links links{linked};
    tinygltf::TinyGLTF parser;
    parser.SetFsCallbacks(links.callbacks());
    parser.SetImageLoader(keep_encoded, nullptr);

    // tinygltf lets a binary chunk run past the file's end by the size of its header.
    Bytes padded(bytes.begin(), bytes.end());
    padded.resize(padded.size() + chunk_header_bytes);
    const auto size = static_cast<unsigned>(bytes.size());

    GltfFile file;
    std::string error;
    std::string warning;
    bool parsed = false;
    try {
        parsed = bytes.starts_with(binary_magic)
                     ? parser.LoadBinaryFromMemory(&file.model_, &error, &warning, padded.data(), size)
                     : parser.LoadASCIIFromString(&file.model_, &error, &warning, bytes.data(), size, "");
    } catch (const std::exception& thrown) {
        error = thrown.what();
    }
    if (links.failure) {
        return *links.failure;
    }
    if (!parsed) {
        return fail("it is not glTF 2.0, or is damaged: {}", quoted_words(error));
    }
    if (!file.model_.extensionsRequired.empty()) {
        return fail("it needs the extension {}; export it without",
                    quoted_words(file.model_.extensionsRequired.front()));
    }
    return file;
}

Result<ByteView> GltfFile::view_bytes(int view) const {
    const tinygltf::BufferView* range = FARVOX_TRY(item(model_.bufferViews, view, "buffer view"));
    const tinygltf::Buffer* buffer = FARVOX_TRY(item(model_.buffers, range->buffer, "buffer"));
    if (range->byteOffset > buffer->data.size() || range->byteLength > buffer->data.size() - range->byteOffset) {
        return fail("buffer view {} runs past the end of its buffer", view);
    }
    return ByteView(buffer->data).subspan(range->byteOffset, range->byteLength);
}

Result<ByteView> GltfFile::image_bytes(int image) const {
    const tinygltf::Image* found = FARVOX_TRY(item(model_.images, image, "image"));
    return found->bufferView == -1 ? ByteView(found->image) : view_bytes(found->bufferView);
}

Result<std::vector<float>> GltfFile::numbers(int accessor, int width) {
    const tinygltf::Accessor* list = FARVOX_TRY(item(model_.accessors, accessor, "accessor"));
    const ComponentReader read = reader_of(list->componentType);
    if (list->sparse.isSparse) {
        return fail("accessor {} is sparse; export it without sparse accessors", accessor);
    }
    if (read == nullptr || tinygltf::GetNumComponentsInType(list->type) != width) {
        return fail("accessor {} has the wrong type for its use", accessor);
    }
    if (list->count > numbers_left_ / width) {
        return fail("it is too detailed: it holds more than {} numbers", limits::gltf_numbers);
    }
    numbers_left_ -= list->count * width;

    const ByteView bytes = FARVOX_TRY(view_bytes(list->bufferView));
    const size_t component = tinygltf::GetComponentSizeInBytes(list->componentType);
    const size_t stride = std::max(model_.bufferViews[list->bufferView].byteStride, component * width);
    if (list->count == 0 || list->byteOffset > bytes.size() || stride > bytes.size() + UINT8_MAX ||
        (list->count - 1) * stride + component * width > bytes.size() - list->byteOffset) {
        return fail("accessor {} is empty, or runs past the end of its buffer view", accessor);
    }
    std::vector<float> values(list->count * width);
    for (size_t n = 0; n < values.size(); ++n) {
        values[n] = read(&bytes[list->byteOffset + n / width * stride + n % width * component], list->normalized);
        if (!std::isfinite(values[n])) {
            return fail("accessor {} holds something that is no number", accessor);
        }
    }
    return values;
}

} // namespace farvox::server
