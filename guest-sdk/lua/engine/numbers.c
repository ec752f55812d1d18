#include "numbers.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned __int128 Wide;

// The largest power of ten that a double holds exactly, and whose product with one fits a Wide.
enum { LARGEST_POWER = 22 };
static const double POWERS[LARGEST_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                 1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

// A positive number, rounded to some digits.
typedef struct {
    char digits[NUMBER_BYTES];
    // The power of ten of the first digit.
    int exponent;
    // Whether the digits read back as the number.
    bool is_exact;
} Decimal;

int print_integer(char *text, int64_t number) {
    char reversed[NUMBER_BYTES];
    int count = 0;
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do {
        reversed[count++] = '0' + rest % 10;
        rest /= 10;
    } while (rest);
    if (number < 0) reversed[count++] = '-';
    for (int i = 0; i < count; i++) text[i] = reversed[count - 1 - i];
    text[count] = '\0';
    return count;
}

static Wide wide_power(int exponent) {
    int half = exponent / 2;
    return (Wide)(uint64_t)POWERS[half] * (uint64_t)POWERS[exponent - half];
}

// Rounds in integers, unless the number is too large or too small for that.
static bool round_quickly(double number, int count, Decimal *decimal) {
    int binary;
    uint64_t mantissa = (uint64_t)(frexp(number, &binary) * 0x1p53);
    int shift = 53 - binary;
    if (shift < 1 || shift > 100) return false;
    // The number's logarithm, or one less.
    int exponent = (int)floor((binary - 1) * 0.30102999566398120);
    for (;; exponent++) {
        int scale = count - 1 - exponent;
        if (scale < 0 || scale > LARGEST_POWER) return false;
        // Scaled so, the gap to the next double is `gap`.
        Wide gap = wide_power(scale);
        Wide scaled = gap * mantissa;
        uint64_t digits = (uint64_t)(scaled >> shift);
        if (digits >= (uint64_t)POWERS[count]) continue;

        Wide unit = (Wide)1 << shift;
        Wide error = scaled & (unit - 1);
        bool goes_up = 2 * error > unit || (2 * error == unit && digits % 2);
        if (goes_up) error = unit - error;
        // Below a power of two, doubles lie twice as close.
        int margin = !goes_up && mantissa == (uint64_t)1 << 52 ? 4 : 2;
        decimal->is_exact = margin * error < gap;
        decimal->exponent = exponent + print_integer(decimal->digits, digits + goes_up) - count;
        return true;
    }
}

// The digits have no zeros at their end.
static Decimal round_to(double number, int count) {
    Decimal decimal = {"0", 0, true};
    if (number != 0 && !round_quickly(number, count, &decimal)) {
        char text[NUMBER_BYTES];
        snprintf(text, sizeof text, "%#.*e", count - 1, number);
        decimal.digits[0] = text[0];
        memcpy(decimal.digits + 1, text + 2, count - 1);
        decimal.digits[count] = '\0';
        decimal.exponent = atoi(text + count + 2);
        decimal.is_exact = strtod(text, NULL) == number;
    }
    char *last = decimal.digits + strlen(decimal.digits) - 1;
    while (last > decimal.digits && *last == '0') *last-- = '\0';
    return decimal;
}

// Lays digits out as `%g` does, with an exponent from 10 to the power of `limit`.
static int lay_out(char *text, bool is_negative, const Decimal *decimal, int limit) {
    char *end = text;
    int count = strlen(decimal->digits);
    bool is_plain = decimal->exponent >= -4 && decimal->exponent < limit;
    int first = is_plain ? decimal->exponent : 0;
    if (is_negative) *end++ = '-';
    for (int power = first > 0 ? first : 0; power >= 0 || first - power < count; power--) {
        int at = first - power;
        if (power == -1) *end++ = '.';
        *end++ = at >= 0 && at < count ? decimal->digits[at] : '0';
    }
    *end = '\0';
    if (!is_plain) {
        *end++ = 'e';
        *end++ = decimal->exponent < 0 ? '-' : '+';
        if (abs(decimal->exponent) < 10) *end++ = '0';
        end += print_integer(end, abs(decimal->exponent));
    }
    return end - text;
}

int print_float(char *text, double number) {
    enum { DIGITS = 14 };
    if (isnan(number)) return stpcpy(text, "nan") - text;
    if (isinf(number)) return stpcpy(text, number < 0 ? "-inf" : "inf") - text;
    Decimal decimal = round_to(fabs(number), DIGITS);
    return lay_out(text, signbit(number), &decimal, DIGITS);
}

int print_shortest(char *text, double number) {
    // If fewer digits would do for a normal number, rounding to 15 only adds zeros to them.
    int count = isnormal(number) ? 15 : 1;
    Decimal decimal = round_to(fabs(number), count);
    while (!decimal.is_exact && count < 17) decimal = round_to(fabs(number), ++count);
    int length = lay_out(text, signbit(number), &decimal, 6);
    return strpbrk(text, ".e") ? length : stpcpy(text + length, ".0") - text;
}

double parse_float(const char *text, char **end) {
    enum { EXACT_DIGITS = 15 };
    const char *at = text + (*text == '-');
    uint64_t digits = 0;
    int count = 0;
    int whole_count = -1;
    for (; count <= EXACT_DIGITS; at++) {
        if (*at == '.' && whole_count < 0) {
            whole_count = count;
        } else if (*at >= '0' && *at <= '9') {
            digits = 10 * digits + (*at - '0');
            count++;
        } else {
            break;
        }
    }
    if (count == 0 || count > EXACT_DIGITS || (*at && strchr("eExX", *at)))
        return strtod(text, end);
    // Both are exact, so the one division rounds rightly.
    double number = digits / POWERS[whole_count < 0 ? 0 : count - whole_count];
    *end = (char *)at;
    return *text == '-' ? -number : number;
}
