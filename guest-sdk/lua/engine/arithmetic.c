#include "arithmetic.h"

#include <math.h>
#include <stdbool.h>

// The logarithm of 2, in two parts of which the first is short enough to multiply exactly.
static const double LN2_HIGH = 6.93147180369123816490e-01;
static const double LN2_LOW = 1.90821492927058770002e-10;

// Horner's rule, with the constant term first.
#define POLYNOMIAL(terms, x) polynomial(terms, sizeof terms / sizeof *terms, x)
static inline double polynomial(const double *terms, int count, double x) {
    double sum = terms[count - 1];
    for (int i = count - 2; i >= 0; i--) sum = terms[i] + x * sum;
    return sum;
}

// The sine of x and some quarter turns more.
static double turned_sine(double x, int quarters) {
    static const double SINE[] = {-1.66666666666666324348e-01, 8.33333333332248946124e-03,
                                  -1.98412698298579493134e-04, 2.75573137070700676789e-06,
                                  -2.50507602534068634195e-08, 1.58969099521155010221e-10};
    static const double COSINE[] = {4.16666666666666019037e-02, -1.38888888888741095749e-03,
                                    2.48015872894767294178e-05, -2.75573143513906633035e-07,
                                    2.08757232129817482790e-09, -1.13596475577881948265e-11};
    static const double QUARTER[] = {1.57079632673412561417e+00, 6.07710050630396597660e-11,
                                     2.02226624871116645580e-21};
    if (!isfinite(x)) return NAN;
    if (fabs(x) >= 0x1p19 * M_PI) x = fmod(x, 2 * M_PI);
    double k = floor(x * M_2_PI + 0.5);
    double r = x - k * QUARTER[0] - k * QUARTER[1] - k * QUARTER[2];
    double z = r * r;
    quarters += (int)k;
    double value;
    if (quarters & 1) {
        double w = 1 - z / 2;
        value = w + (((1 - w) - z / 2) + z * z * POLYNOMIAL(COSINE, z));
    } else {
        value = r + r * z * POLYNOMIAL(SINE, z);
    }
    return quarters & 2 ? -value : value;
}

double exact_sin(double x) { return turned_sine(x, 0); }

double exact_cos(double x) { return turned_sine(x, 1); }

double exact_tan(double x) { return exact_sin(x) / exact_cos(x); }

static bool is_ordinary(double x) { return x != 0 && isfinite(x); }

// The C library's `atan` is fdlibm's.
double exact_atan2(double y, double x) {
    if (!is_ordinary(x) || !is_ordinary(y)) return atan2(y, x);
    return x < 0 ? atan(y / x) + copysign(M_PI, y) : atan(y / x);
}

double exact_asin(double x) { return exact_atan2(x, sqrt((1 - x) * (1 + x))); }

double exact_acos(double x) { return exact_atan2(sqrt((1 - x) * (1 + x)), x); }

double exact_exp(double x) {
    static const double TERMS[] = {1.66666666666666019037e-01, -2.77777777770155933842e-03,
                                   6.61375632143793436117e-05, -1.65339022054652515390e-06,
                                   4.13813679705723846039e-08};
    if (isnan(x)) return x;
    if (x > 7.09782712893383973096e+02) return INFINITY;
    if (x < -7.45133219101941108420e+02) return 0;
    if (fabs(x) < 0x1p-28) return 1 + x;
    int k = (int)(M_LOG2E * x + copysign(0.5, x));
    double high = x - k * LN2_HIGH;
    double low = k * LN2_LOW;
    double r = high - low;
    double c = r - r * r * POLYNOMIAL(TERMS, r * r);
    return ldexp(1 - ((low - r * c / (2 - c)) - high), k);
}

double exact_log(double x) {
    static const double ODD[] = {6.666666666666735130e-01, 2.857142874366239149e-01,
                                 1.818357216161805012e-01, 1.479819860511658591e-01};
    static const double EVEN[] = {3.999999999940941908e-01, 2.222219843214978396e-01,
                                  1.531383769920937332e-01};
    if (x == 0) return -INFINITY;
    if (x < 0) return NAN;
    if (!isfinite(x)) return x;
    int k;
    double fraction = frexp(x, &k);
    if (fraction < M_SQRT1_2) {
        fraction *= 2;
        k--;
    }
    double f = fraction - 1;
    double s = f / (2 + f);
    double z = s * s;
    double w = z * z;
    double rest = z * POLYNOMIAL(ODD, w) + w * POLYNOMIAL(EVEN, w);
    double half_square = 0.5 * f * f;
    return k * LN2_HIGH - ((half_square - (s * (half_square + rest) + k * LN2_LOW)) - f);
}

double exact_log_in_base(double x, double base) {
    double quotient = exact_log(x) / exact_log(base);
    double whole = round(quotient);
    return fabs(quotient - whole) < 1e-9 && exact_pow(base, whole) == x ? whole : quotient;
}

double exact_pow(double x, double y) {
    // These are all C's special cases, whose results are exact.
    if (!is_ordinary(x) || !is_ordinary(y) || x == 1) return pow(x, y);
    if (y == 0.5) return sqrt(x);
    bool is_whole = y == floor(y);
    if (is_whole && fabs(y) <= 1024) {
        double product = 1;
        for (int bits = (int)fabs(y); bits; bits >>= 1, x *= x) {
            if (bits & 1) product *= x;
        }
        return y < 0 ? 1 / product : product;
    }
    if (x < 0 && !is_whole) return NAN;
    double size = exact_exp(y * exact_log(fabs(x)));
    return x < 0 && fmod(y, 2) != 0 ? -size : size;
}
