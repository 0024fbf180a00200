typedef long double (*gauge)(long double reading);

void gauge_use(gauge read);

struct dial { int id; gauge read; };
