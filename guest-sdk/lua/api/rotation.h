// Rotations from degrees, bit for bit as the host makes them.
#ifndef ROTATION_H
#define ROTATION_H

#include "api.h"

#include <math.h>

typedef types_quat_t Quat;

static inline Quat about_axis(Vec3 axis, float degrees) {
    double half = (float)(degrees * (M_PI / 180)) / 2;
    float sine = sin(half);
    return (Quat){axis.x * sine, axis.y * sine, axis.z * sine, cos(half)};
}

// The rotation that applies `b`, then `a`.
static inline Quat multiply(Quat a, Quat b) {
    return (Quat){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    };
}

// About Z, then X, then Y.
static inline Quat from_degrees(Vec3 degrees) {
    Quat x = about_axis((Vec3){1, 0, 0}, degrees.x);
    Quat y = about_axis((Vec3){0, 1, 0}, degrees.y);
    Quat z = about_axis((Vec3){0, 0, 1}, degrees.z);
    return multiply(multiply(y, x), z);
}

static inline Vec3 rotate(Quat by, Vec3 point) {
    Quat inverse = {-by.x, -by.y, -by.z, by.w};
    Quat turned = multiply(multiply(by, (Quat){point.x, point.y, point.z, 0}), inverse);
    return (Vec3){turned.x, turned.y, turned.z};
}

#endif
