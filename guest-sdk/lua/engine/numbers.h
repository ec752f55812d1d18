// Numbers as text. The C library's conversions use 128-bit floats, which wasm has only in
// software, so the usual magnitudes take an exact shortcut.
#ifndef NUMBERS_H
#define NUMBERS_H

#include <stdint.h>

// Room for any number, with its terminator.
enum { NUMBER_BYTES = 32 };

// Each of these writes a terminated text and returns its length.

int print_integer(char *text, int64_t number);
// As `%.14g`, with `nan` for any NaN.
int print_float(char *text, double number);
// A finite number with the fewest digits that read back as it, and with a point or an exponent.
int print_shortest(char *text, double number);

// As `strtod`.
double parse_float(const char *text, char **end);

#endif
