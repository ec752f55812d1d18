// The dialect's mathematics. Scripts trace these results, so every operation and its order is
// fixed. The constants are fdlibm's.
#ifndef ARITHMETIC_H
#define ARITHMETIC_H

double exact_sin(double x);
double exact_cos(double x);
double exact_tan(double x);
double exact_asin(double x);
double exact_acos(double x);
double exact_atan2(double y, double x);
double exact_exp(double x);
double exact_log(double x);
double exact_log_in_base(double x, double base);
double exact_pow(double x, double y);

#endif
