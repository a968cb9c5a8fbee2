#include "support/art.h"

#define DRAWING(rows) ((struct drawing){(rows), G_N_ELEMENTS(rows)})

// The player is a fox in a scarf, facing right. In the air its lowest row is a one-pixel toe.
// clang-format off
static const char *const head[] = {
    "...kk......kk...",
    "..kook....kook..",
    "..kocok..kocok..",
    "..kocookkoocok..",
    "..kooooooooook..",
    ".kOoooooooooook.",
    ".kOoookwoookwok.",
    ".kOoookkoookkok.",
    ".kOccooocccccckk",
    "..kOcccccccccck.",
    "...kkkccccckkk..",
};

static const char *const standing[] = {
    ".....ktttttk....",
    ".kk.kTttttytk...",
    "kcckkTkocccok...",
    "kcokkookcccOok..",
    "kookkcckccckck..",
    "kOookkkocccOk...",
    ".kOOOkoooooOk...",
    "..kkkkOOkkOOk...",
    ".....kbbkkbbk...",
    ".....bbbb.bbbb..",
    ".....BBBB.BBBB..",
};

static const char *const striding[] = {
    "..tt.ktttttk....",
    ".tTTtTttttytk...",
    "kk..kkoocccokkk.",
    "kckkcookcccoock.",
    "kcokckkocccOkk..",
    "kooOkkooccoOk...",
    ".kOOOkoooooOOk..",
    "..kkkOOOkkkOOk.b",
    "..bbbOkk...kbbbb",
    "..bbbk......bbB.",
    "..BB........BB..",
};

static const char *const stepping[] = {
    "...t.ktttttk....",
    ".ttTtTttttytk...",
    ".kk.kkooccok....",
    "kcckkkookccok...",
    "kcookkocckcok...",
    ".kooOkkkkccOk...",
    "..kOOOkooooOk...",
    "...kkkkOOOOk....",
    ".....bbbkOOk....",
    ".....BB.bbbb....",
    "........BBBB....",
};

static const char *const crouching[] = {
    ".kk.kTttttytk...",
    "kcckkoookccook..",
    "kcookocckcckck..",
    ".kOOOkkkooOOk...",
    "..kkkbbbbkbbbb..",
    ".....BBBB.BBBB..",
};

static const char *const rising[] = {
    ".....ktttttk.kk.",
    "...tkTttttytkcck",
    "..tTkkoocccoook.",
    ".tTkcookcccOkk..",
    ".t.kckkocccOk...",
    "..kkOkooooooOk..",
    ".kooOkOOkkkOOk..",
    "kcoOkkOOk.kbbbb.",
    "kcckkbbbk..BBB..",
    ".kk..bbb........",
    ".....B..........",
};

static const char *const falling[] = {
    "kk.t.ktttttk.kk.",
    "kcktkTttttytkcck",
    "kcokcoooccccook.",
    "koookkkocccOkk..",
    ".kOOOkoocccOk...",
    "..kkkkooooooOk..",
    "....kOOkkkkOOk..",
    "...bbbbk..kOOk..",
    "...BBB....kbbb..",
    "...........bbb..",
    ".............B..",
};

static const char *const beetle[] = {
    "............y..y",
    ".....kkkkk..k.k.",
    "...kkvvvvvkk.k..",
    "..kvwwvvvVvvkkk.",
    ".kvwvvVvvvvVkwkk",
    ".kvvvvvvvVvVkkkk",
    ".kVvVvvvvvVVkyk.",
    "..kVVVVVVVVkkk..",
    "...kkkkkkkk.....",
};

static const char *const beetle_legs[] = {
    "..BB..BB..BB....",
};

static const char *const beetle_legs_stepping[] = {
    "....BB..BB..BB..",
};

static const char *const grass[] = {
    "llllllllllllllll",
    "lglllgllllgllllg",
    "gggggggggggggggg",
    "gGggggGgggggGggg",
    "GDGggGDGGggGDGgG",
    "DdDGGDdDDGGDdDGD",
    "dddDDddddDDdddDd",
    "dddddddddddddddd",
    "ddeedddddddddddd",
    "ddeDddddddddeedd",
    "dddddddddddeeeDd",
    "ddddddDdddddDDdd",
    "dddddddddddddddd",
    "dDdddddddedddddd",
    "dddddddddddddddd",
    "ddddddddddddddDd",
};

static const char *const earth[] = {
    "dddddddddddddddd",
    "ddddddddddeedddd",
    "dddDdddddeeeDddd",
    "ddddddddddDDdddd",
    "dddddddddddddddd",
    "dddddddddddddddD",
    "dedddddddddddddd",
    "ddddddDddddddddd",
    "dddddddddddddedd",
    "dddeeedddddddddd",
    "ddeeeeDddddddddd",
    "dddDDDddddDddddd",
    "dddddddddddddddd",
    "dddddddddddddddd",
    "dDddddddeddddDdd",
    "dddddddddddddddd",
};

static const char *const brick[] = {
    "pppppppppppppppR",
    "prrrrrrrrrrrrrrR",
    "prrrrrrrrrrRrrrR",
    "prrprrrrrrrrrrrR",
    "prrrrrrrrrrrrrrR",
    "prrrrrrRrrrrrrrR",
    "prrrrrrrrrrrrrRR",
    "RRRRRRRRRRRRRRRR",
    "ppppppRppppppppR",
    "prrrrrRprrrrrrrR",
    "prrrrrRprrrrprrR",
    "prRrrrRprrrrrrrR",
    "prrrrrRprrRrrrrR",
    "prrrrrRprrrrrrrR",
    "prrrrRRprrrrrrRR",
    "RRRRRRRRRRRRRRRR",
};

static const char *const crate[] = {
    "DDDDDDDDDDDDDDDD",
    "DaaaaaaaaaaaaaaD",
    "DaDeeeeeeeeeeDeD",
    "DaeDDDDDDDDDDeeD",
    "DaeDaedddddaDaeD",
    "DaeDeaedddaeDaeD",
    "DaeDdeaedaeeDaeD",
    "DaeDddeaaeedDaeD",
    "DaeDdddaaeddDaeD",
    "DaeDddaeeaedDaeD",
    "DaeDdaeedeaeDaeD",
    "DaeDaeedddeaDaeD",
    "DaeDDDDDDDDDDaeD",
    "DaDaaaaaaaaaaDeD",
    "DeeeeeeeeeeeeeeD",
    "DDDDDDDDDDDDDDDD",
};

static const char *const pillar[] = {
    "RpprrrrRrrrrrRRR",
    "RpprrrrRrrrrrRRR",
    "RpprrrrRrrrrrRRR",
    "RpprrrrRrrgrrRRR",
    "RpprrrrRrglgrRRR",
    "RpprrrrRrrGrrRRR",
    "RpprrrrRrGrrrRRR",
    "RRRRRRRRGRRRRRRR",
    "RppppppGpppppRRR",
    "RpprggGrrrrrrRRR",
    "RpprlgrGrrrrrRRR",
    "RpprrrrrGrrrrRRR",
    "RpprrrrrrrRrrRRR",
    "RpprrrrrrrRrrRRR",
    "RpprrrrrrrRrrRRR",
    "RRRRRRRRRRRRRRRR",
};

static const char *const flowers[] = {
    "...w............",
    "..wyw......f....",
    "...w......fyf...",
    "...G.......f....",
    ".g.G...g...G..g.",
    "..gG.g.G..gG.g..",
    "..GGG..G...GGG..",
};

static const char *const bush[] = {
    "......llll......",
    "....llgggglG....",
    "...lggglggggG...",
    "..lgggggggfgGll.",
    ".llgfggggGgGlggG",
    "lggggggGggggggGG",
    "lgglgggggglgggGG",
    "GggggGggggggGGGG",
    ".GGGGGGGGGGGGGG.",
};

static const char *const pumpkin[] = {
    ".......kTk......",
    "...kkkkkTkkkk...",
    "..koocokkooook..",
    ".koocoOooOoooOk.",
    "koocoOooooOoooOk",
    "kooooOooooOoooOk",
    "kooooOooooOoooOk",
    "kOoooOooooOooOOk",
    ".kOoooOooOooOOk.",
    "..kOOOOOOOOOOk..",
    "...kkkkkkkkkk...",
};

static const char *const spring[] = {
    "kkkkkkkkkkkkkkkk",
    "kffffffffffffffk",
    "kkkkkkkkkkkkkkkk",
    "...Rpppp........",
    ".....RRpppp.....",
    "........RRppp...",
    ".....ppppRR.....",
    "...pppRR........",
    ".....RRpppp.....",
    "........RRppp...",
    ".....ppppRR.....",
    "...pppRR........",
    ".....RRpppppp...",
    "kkkkkkkkkkkkkkkk",
    "krrrrrrrrrrrrrrk",
    "kkkkkkkkkkkkkkkk",
};

static const char *const lift[] = {
    "DDDDDDDDDDDDDDDD",
    "aaaaaaaaaaaaaaaa",
    "eeDeeeeeeeeeeDee",
    "eeeeeeeddeeeeeee",
    "dddddddddddddddd",
    "DDDDDDDDDDDDDDDD",
};
// clang-format on

struct box figure_bounds(const struct figure *figure)
{
    int height = figure->top.height + figure->bottom.height;
    return (struct box){figure->anchor.x - ART_WIDTH_PX / 2, figure->anchor.y - height + 1,
                        ART_WIDTH_PX, height};
}

char figure_ink(const struct figure *figure, int x, int y)
{
    struct box bounds = figure_bounds(figure);
    int column = figure->mirrored ? ART_WIDTH_PX - 1 - (x - bounds.x) : x - bounds.x;
    int row = y - bounds.y;
    if (row < figure->top.height)
        return figure->top.rows[row][column];
    return figure->bottom.rows[row - figure->top.height][column];
}

struct figure art_player(enum game_pose pose, struct point anchor, bool mirrored)
{
    const struct drawing bodies[] = {
        [GAME_STAND] = DRAWING(standing), [GAME_STRIDE] = DRAWING(striding),
        [GAME_STEP] = DRAWING(stepping),  [GAME_CROUCH] = DRAWING(crouching),
        [GAME_RISE] = DRAWING(rising),    [GAME_FALL] = DRAWING(falling),
    };
    return (struct figure){DRAWING(head), bodies[pose], anchor, mirrored};
}

struct figure art_portrait(struct point anchor)
{
    return (struct figure){.bottom = DRAWING(head), .anchor = anchor};
}

struct figure art_beetle(bool steps, struct point anchor, bool mirrored)
{
    struct drawing legs = steps ? DRAWING(beetle_legs_stepping) : DRAWING(beetle_legs);
    return (struct figure){DRAWING(beetle), legs, anchor, mirrored};
}

struct drawing art_tile(char tile, bool exposed)
{
    switch (tile) {
    case '#':
        return exposed ? DRAWING(grass) : DRAWING(earth);
    case '=':
        return DRAWING(brick);
    case 'X':
        return DRAWING(crate);
    case 'S':
        return DRAWING(spring);
    case 'T':
        return DRAWING(lift);
    case '|':
        return DRAWING(pillar);
    case 'f':
        return DRAWING(flowers);
    case 'b':
    case 'w':
        return DRAWING(bush);
    case 'o':
        return DRAWING(pumpkin);
    default:
        return (struct drawing){0};
    }
}
