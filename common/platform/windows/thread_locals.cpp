// MinGW frees the memory of a thread's thread_local objects before it runs their destructors. The linker sends each
// registration of a destructor here instead (CMakeLists.txt), and they run while the memory is still there.
#include <pthread.h>

#include <memory>

namespace farvox {
namespace {

struct Destruction {
    void (*destroy)(void*);
    void* object;
    Destruction* earlier;
};

pthread_key_t destructions;

// A destructor may register more.
void destroy_newest_first(void* newest) {
    while (newest != nullptr) {
        const std::unique_ptr<Destruction> each(static_cast<Destruction*>(newest));
        pthread_setspecific(destructions, each->earlier);
        each->destroy(each->object);
        newest = pthread_getspecific(destructions);
    }
}

// A thread's keys are cleaned up in the order of their making, so this one is made before that of the memory.
[[gnu::constructor(101)]] void make_the_first_key() {
    pthread_key_create(&destructions, destroy_newest_first);
}

} // namespace

int destroy_at_thread_end(void (*destroy)(void*), void* object, void* module) asm("__wrap___cxa_thread_atexit");

int destroy_at_thread_end(void (*destroy)(void*), void* object, void* /*module*/) {
    auto* const earlier = static_cast<Destruction*>(pthread_getspecific(destructions));
    return pthread_setspecific(destructions, new Destruction{destroy, object, earlier});
}

} // namespace farvox
