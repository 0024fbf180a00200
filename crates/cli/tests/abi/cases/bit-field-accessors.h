#pragma once

struct stove {
    unsigned heat : 7;
    unsigned set_heat : 1;
    unsigned heat_raw : 12;
};
