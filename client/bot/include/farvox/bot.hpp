// A player that a program steers. See docs/bots/libraries.md.
#pragma once

#include <farvox/errors.hpp>
#include <farvox/forms.hpp>
#include <farvox/picture.hpp>
#include <farvox/records.hpp>
#include <farvox/tools.hpp>

#include <concepts>
#include <functional>
#include <memory>

namespace farvox::bot {

// The bot's own time-out where none is given.
using Timeout = std::optional<Seconds>;

// All that there are, where none is given.
using Count = std::optional<int>;

struct Options {
    std::string name = "bot";
    std::string profile{};  // The folder of the key. Empty for the game's own.
    std::string password{}; // For a server that asks for one.
    int32_t view = 64;      // In blocks.
    Seconds timeout{30};    // For connecting, and for each later wait.
    bool paced = true;      // Whether edits and chat wait so as to stay within the server's rates.

    // Called on the waiting thread, 20 times a second or more. Throwing from it ends the wait.
    std::function<void()> while_waiting{};
};

// How a walk ends, and what the bot may do on the way.
struct WalkOptions {
    double within = 0; // It ends at most this many blocks from the goal.
    Timeout timeout{}; // By default the bot's own, a second for each block of distance, and the time that it digs.
    bool dig = false;
    bool build = false;     // Bridges and pillars, of what it carries.
    std::string material{}; // To build with. By default dirt, cobblestone, plain rock and planks, in that order.
    bool sprint = true;
    bool boat = true;     // It rows over open water if it carries a boat, and takes that up again.
    bool nearest = false; // Where there is no way, it goes as near as it can, and throws nothing.
    int damage = 0;       // The health that it may spend on falls. It never takes one that would kill it.
    bool glide = true;    // It flies from cliffs if it carries a glider.
    bool rope = true;     // It goes up and down cliffs if it carries a climbing rope, and takes that back.
};

// How near a follower keeps, and what it may do on the way. Each is as for a walk.
struct FollowOptions {
    double within = 3;
    bool dig = false;
    bool build = false;
    std::string material{};
    bool boat = true;
};

struct DigOptions {
    bool collect = false; // Whether it walks to what the block dropped.
};

// A profile's public key, as a server's `admins` setting takes it. The key is made on first use.
FARVOX_API std::string public_key_of(const std::string& profile = {});

// The size of the build in a file that Bot::read_build takes. It needs no server, and throws as that does.
FARVOX_API Cell build_size(const std::string& file);

class Driver;

// One thread, shared by all bots of a process, keeps the connection alive between calls. Any thread may call any verb.
// Once the connection has ended, the verbs throw Disconnected.
class FARVOX_API Bot {
public:
    // Returns once the ground around the bot is loaded.
    explicit Bot(const std::string& address, Options options = {});
    Bot(const Bot&) = delete;
    Bot& operator=(const Bot&) = delete;
    ~Bot();

    void close();

    const std::string& name() const;
    const std::string& public_key() const;
    std::string mode() const; // "creative" or "survival"
    Stats stats() const;

    // Seeing. What is not loaded is nothing, never air.

    Point position() const; // The middle of the feet.
    Cell block_position() const;
    bool on_ground() const;
    double yaw() const; // Both in degrees, as look() takes them.
    double pitch() const;
    Point velocity() const;                            // In blocks a second.
    std::optional<std::string> block(Cell cell) const; // "oak_stairs"
    std::optional<std::string> state(Cell cell) const; // "oak_stairs[facing=north,half=bottom]"
    std::optional<std::string> sign(Cell cell) const;  // Nothing also where there is no sign.
    std::vector<Player> players() const;               // The others.
    std::vector<Dropped> drops() const;                // Nearest first.
    std::vector<Entity> entities() const;              // Those near, nearest first.
    double time_of_day() const;                        // 0 is midnight and 0.5 is noon.

    // The cell on top of whatever is highest at (x, z): ground, roof, leaves or water. It looks through glass.
    std::optional<Cell> surface(int32_t x, int32_t z) const;

    template <typename X, typename Z>
        requires std::floating_point<X> || std::floating_point<Z>
    std::optional<Cell> surface(X x, Z z) const {
        return surface(cell_coordinate(x), cell_coordinate(z));
    }

    // The cell in which one stands on the ground at (x, z), or swims: not on a tree, nor in a cave. Where a trunk or
    // lava is in the way, it is the nearest such cell within three blocks.
    std::optional<Cell> ground(int32_t x, int32_t z) const;

    template <typename X, typename Z>
        requires std::floating_point<X> || std::floating_point<Z>
    std::optional<Cell> ground(X x, Z z) const {
        return ground(cell_coordinate(x), cell_coordinate(z));
    }

    // Both corners are included.
    Blocks blocks(Cell corner, Cell opposite) const;
    std::vector<BlockKind> palette() const;

    // The nearest loaded cells, nearest first. `block` is a name, a name with some properties, or a pattern: "*_log".
    std::vector<Cell> find(const std::string& block, int32_t radius = 32, size_t limit = 100) const;

    // The first block along a ray, by default from the eye along the look. It passes through liquids.
    std::optional<Hit> raycast(std::optional<Point> direction = {}, std::optional<Point> origin = {},
                               double distance = 64) const;

    // What the bot sees, drawn on this thread: see docs/bots/agents.md. The first one waits for the server's textures.
    Picture picture(int width, int height, const PictureOptions& options = {});

    // What has happened since the last call, oldest first. Waits up to `timeout` for something, and may give nothing.
    // The end of the connection is the last event, and only the calls after that one throw.
    std::vector<Event> events(Seconds timeout = {});

    // Waiting.

    void wait_for(Cell cell, Timeout timeout = {}); // Until it is loaded.
    void wait_for_view(Timeout timeout = {});       // Until all of the view is.
    void wait_saved(Timeout timeout = {});          // Until all of this bot's edits are on the server's disk.

    // Acting. Each returns when the server has accepted it, or throws Refused. In survival a block must be seen to be
    // dug or used: for one that is in reach but hidden, the bot walks to where it shows, and back afterwards.

    void place(Cell cell, const std::string& block);

    // Makes the edits in order, many at a time. A cell that is already as asked counts as done. Throws
    // EditsRefused at the end if any were refused.
    void place_all(const std::vector<Edit>& edits);

    // In survival it holds the best tool that it has. With `collect`, it then fetches what the block dropped.
    void dig(Cell cell, bool collect = false);

    // The same, and gives what the bot gained. Without `collect`, that is what fell near enough to be picked up.
    Items dig(Cell cell, const DigOptions& options);

    void use(Cell cell); // Swings a door, or makes a bed the place to respawn.
    void write_sign(Cell cell, const std::string& text);
    void say(const std::string& text);
    std::string command(const std::string& text); // Gives what the command printed.
    void dress(Colour skin, Colour hair, Colour shirt, Colour trousers);

    // The building tools, for builders in creative: see docs/players/building-tools.md. Each returns once its change is
    // on the server's disk, or throws Refused. Both corners of a box are included.

    Changes fill(Cell corner, Cell opposite, const Mix& mix);
    Changes replace(Cell corner, Cell opposite, const std::string& block, const Mix& mix); // `block` as for find().
    Changes walls(Cell corner, Cell opposite, const Mix& mix);
    Changes line(Cell start, Cell end, const Mix& mix);
    Changes sphere(Cell centre, int radius, const Mix& mix, bool hollow = false);
    Changes cylinder(Cell base, int radius, int height, const Mix& mix, bool hollow = false);

    // Builds the six sides and empties the box. Without `sides`, it carves out what stands in it.
    Changes hollow(Cell corner, Cell opposite, const std::optional<Mix>& sides = {});

    // `to` and the `corner` of a paste are where the lowest corner lands. A direction is "east", "up" and so on.
    Changes move(Cell corner, Cell opposite, Cell to, const Placing& placing = {});
    Changes stack(Cell corner, Cell opposite, const std::string& direction, int count, bool with_air = true);
    Blueprint copy(Cell corner, Cell opposite);
    Changes paste(const Blueprint& blueprint, Cell corner, const Placing& placing = {});

    // Reads a .schem, .schematic, .litematic, .nbt, .mts or .vox, and asks the server what its names mean. Throws
    // std::invalid_argument for a file that cannot be read.
    Build read_build(const std::string& file);

    Changes raise_ground(Cell centre, int radius, int height = 2);
    Changes lower_ground(Cell centre, int radius, int depth = 2);
    Changes smooth_ground(Cell centre, int radius, int strength = 2);
    Changes paint_ground(Cell centre, int radius, const Mix& mix, int depth = 1);
    Changes plant_trees(Cell centre, int radius, const std::string& tree = {},
                        int density = 2); // By default the biome's.

    Changes undo(); // In creative it also takes back place(), dig() and write_sign().
    Changes redo();

    // These turn to the target, which must be within reach and in sight. A blow waits until the bot may strike again.
    void use_entity(const Entity& entity);
    void attack(const Entity& entity);
    void attack(const Player& player);

    // Takes the item in hand and uses it, on the block in `cell` if one is given. Both give what the game replied. An
    // item that is used by holding stays up until it is released.
    std::string use_item(const std::string& item, std::optional<Cell> cell = {});
    std::string release_item();

    // Draws fully, allows for the drop, and lets fly at where the target then is.
    void shoot(const Entity& entity, const std::string& weapon = "bow");
    void shoot(const Player& player, const std::string& weapon = "bow");
    void shoot(Point point, const std::string& weapon = "bow");

    // It covers the way that the bot looks, until it is lowered, or the bot strikes or takes something else in hand.
    void raise_shield();
    void lower_shield();

    void wear(const std::string& item); // In exchange for what it wore there.
    void take_off(const std::string& item);
    std::vector<std::string> armour() const; // From head to feet.

    // Each goes up to the animal and uses it with an item, and gives what the game replied. By default the hand is
    // empty.
    std::string tend(const Entity& animal, const std::optional<std::string>& item = {});
    std::string feed(const Entity& animal, const std::string& food);
    std::string shear(const Entity& animal);
    std::string milk(const Entity& animal);
    void tame(const Entity& animal, const std::string& food); // Feeds it as often as that takes.
    void ride(const Entity& animal);                          // Saddles it first, if need be.
    void dismount();
    bool riding() const;
    void name_animal(const Entity& animal, const std::string& name);

    // Moving. Each but the first two ends a journey that another thread is on.

    void look(double yaw_degrees, double pitch_degrees = 0);
    void look_at(Point point);
    void control(const Controls& controls);
    void stop();

    // Finds a way to a cell that is at most `within` blocks from `cell`, or throws NoPath. The time-out is by default
    // the bot's own and a second for each block of distance. After fly_to() the bot hovers. A death or a teleport
    // on the way throws NoPath.
    void walk_to(Cell cell, double within = 0, Timeout timeout = {});
    void fly_to(Cell cell, double within = 0, Timeout timeout = {});

    // To the ground or the water's surface there, or beside a tree that stands on it. A flight ends anywhere above it.
    void walk_to(Spot spot, double within = 0, Timeout timeout = {});
    void fly_to(Spot spot, double within = 0, Timeout timeout = {});

    void walk_to(Cell cell, const WalkOptions& options);
    void walk_to(Spot spot, const WalkOptions& options);

    // To within two blocks, or `within` if that is more, of where they are when the bot gets there.
    void walk_up_to(const Player& player, const WalkOptions& options = {});
    void walk_up_to(const Entity& entity, const WalkOptions& options = {});

    // Returns at once. The bot keeps that near until stop(), control() or a journey, and waits while they are unseen.
    void follow(const std::string& player, double within = 3);
    void follow(const Entity& entity, double within = 3);
    void follow(const std::string& player, const FollowOptions& options);
    void follow(const Entity& entity, const FollowOptions& options);

    // Surviving.

    int health() const; // Up to 20.
    int breath() const; // In seconds.
    Items inventory() const;
    std::optional<std::string> held() const;
    std::vector<Recipe> recipes() const;

    void hold(const std::string& item);

    // At least `count`, of an item or of a group such as "planks". Unless `parts` is false, it first makes the parts
    // that it lacks. It makes all or nothing.
    void craft(const std::string& item, int count = 1);
    void craft(const std::string& item, int count, bool parts);

    void eat(const std::string& item);
    void drop(const std::string& item, Count count = {});

    // Walks to the drops within `radius` that it can get to, and gives what it gained.
    Items collect(double radius = 8);

    // The chest must be within reach. The last two give how many items they moved.
    Items chest(Cell cell);
    int store(Cell chest, const std::string& item, Count count = {});
    int take(Cell chest, const std::string& item, Count count = {});

    // Living: see docs/players/survival.md.

    std::string difficulty() const;     // "peaceful", "normal" or "hard"
    int food() const;                   // 20 is a full belly, as it always is where there is no hunger.
    std::vector<Cell> graves() const;   // Its own, nearest first.
    std::vector<JournalGoal> journal(); // In their order. It closes any form.

    // Lies down in a bed within reach, and returns once the night is over or something wakes it. Throws Refused by day.
    void sleep(Cell bed, Timeout timeout = {});

    // Walks to its nearest grave, and takes everything back.
    void recover_grave(Timeout timeout = {});

    // The base game's homestead: see docs/players/homestead.md. Each cell must be within reach.

    Items till(Cell ground); // Gives the seeds that turned up.
    void sow(Cell field, const std::string& seed);
    Items harvest(Cell crop); // It must be ripe, and grows again. Gives what the bot gained.
    void fill_bucket(Cell source);
    void pour(Cell cell, const std::string& bucket = "water_bucket");
    std::string fish(Cell water); // Waits for a bite, and gives the catch.

    // Loads a furnace or a campfire for at least `count` of `item`, waits, takes them, and gives how many. If it
    // throws, what was loaded stays there.
    int smelt(Cell hearth, const std::string& item, int count = 1);

    // At a workbench or an anvil, as far as the bot has the material. Gives the pieces of that which it took.
    int mend(Cell station, const std::string& item);
    std::optional<int> uses_left(const std::string& item) const; // Of the most worn one that it carries.

    // What mods show.

    void shortcut(const std::string& name); // Presses an element of the HUD whose area is "shortcut".
    std::optional<Form> form() const;
    std::vector<HudElement> hud() const;
    std::vector<Marker> markers() const;
    Form wait_for_form(const std::string& name = {}, Timeout timeout = {}); // By default any.

    // Fills in inputs and presses a button, or reports an input that the mod follows. Gives what the mod replied. With
    // `seen`, it throws Refused if the form has changed since that copy.
    std::string press(const std::string& id, const FormValues& values = {}, const std::optional<Form>& seen = {});
    void close_form();

    // By FormSlot::number; by default the whole stack, to wherever there is room on the other side. Gives how many.
    int move_items(int from, std::optional<int> to = {}, Count count = {});

private:
    friend class Driver;
    explicit Bot(std::unique_ptr<Driver> driver);

    std::unique_ptr<Driver> driver_;
};

} // namespace farvox::bot
