typedef float2 pair;
typedef struct { pair shift; int counts[2]; float grid[2][2]; } numbers;
typedef struct { float _gain; float2 _shift; } underscored;
typedef struct { float gain; union { float2 shift; int2 bits; }; } either;

kernel void take(global numbers *first, global underscored *second, global either *third) {}
