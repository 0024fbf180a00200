#pragma once

struct switchboard {
    int (*(*connect)(int line))(double volts, double amps);
};
