#include "src/draw/palette.h"

#define RGB(hex)                                                                                   \
  {                                                                                                \
    ((hex) >> 16) / 255.0, (((hex) >> 8) & 0xFF) / 255.0, ((hex)&0xFF) / 255.0, 1                  \
  }

const TrPalette tr_palette_light = {
    .paper = RGB(0xFDFCFA),
    .grid = RGB(0xF0EEE9),
    .axis = RGB(0xDDDAD2),
    .ink = RGB(0x2E3440),
    .faint_ink = RGB(0x6F7683),
    .link = RGB(0xE4E7EC),
    .plate = RGB(0xEBDFC8),
    .bone = RGB(0xCFE3DA),
    .axes = {RGB(0xD1495B), RGB(0x3A9457), RGB(0x3572C6)},
    .accent = RGB(0x1C71D8),
    .strain = RGB(0xD9381E),
};

const TrPalette tr_palette_dark = {
    .paper = RGB(0x1C1E22),
    .grid = RGB(0x26292E),
    .axis = RGB(0x383C44),
    .ink = RGB(0xDDE1E8),
    .faint_ink = RGB(0x99A1AE),
    .link = RGB(0x434A56),
    .plate = RGB(0x5A5140),
    .bone = RGB(0x456259),
    .axes = {RGB(0xF0808E), RGB(0x74CF90), RGB(0x82B3F2)},
    .accent = RGB(0x78AEED),
    .strain = RGB(0xFF7B63),
};

const TrPalette tr_palette_stark_light = {
    .paper = RGB(0xFFFFFF),
    .grid = RGB(0xE4E4E4),
    .axis = RGB(0x949494),
    .ink = RGB(0x000000),
    .faint_ink = RGB(0x33373F),
    .link = RGB(0xD3D8E0),
    .plate = RGB(0xE6D2A8),
    .bone = RGB(0xB5D8C8),
    .axes = {RGB(0xA8142B), RGB(0x14622D), RGB(0x0F4699)},
    .accent = RGB(0x0A47A8),
    .strain = RGB(0xB01800),
};

const TrPalette tr_palette_stark_dark = {
    .paper = RGB(0x000000),
    .grid = RGB(0x26282C),
    .axis = RGB(0x6A6E76),
    .ink = RGB(0xFFFFFF),
    .faint_ink = RGB(0xD2D7DF),
    .link = RGB(0x4A5260),
    .plate = RGB(0x63563A),
    .bone = RGB(0x3F6B5D),
    .axes = {RGB(0xFFA3AE), RGB(0x8FE8A9), RGB(0xA5CBFF)},
    .accent = RGB(0x9CCAFF),
    .strain = RGB(0xFF9C88),
};
