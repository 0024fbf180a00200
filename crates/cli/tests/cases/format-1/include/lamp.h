/** @defgroup lighting Lighting
 * @{ */
/** A lamp. */
typedef struct lamp lamp;
/** A tint. */
typedef enum { LAMP_WARM, LAMP_COLD = 4 } lamp_tint;
/** A place. */
struct lamp_place { int room; float height; };
/** The most steps. */
#define LAMP_STEPS 16
/** Makes a lamp. */
lamp *lamp_new(lamp_tint tint);
/** Frees a lamp. */
void lamp_free(lamp *light);
/** Dims a lamp.
 * @param levels One for each step. */
int lamp_dim(lamp *light, const int *levels, int count);
/** @} */
