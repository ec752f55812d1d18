// ldo.c includes this header, which WASI lacks. Errors travel through unwind.s instead.
