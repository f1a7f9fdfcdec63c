"""The source of the compiled functions, or *kernels*. Only the compiler's process imports it.

This is the only folder that needs numba. It relies on these names, which numba does not document
as stable: the module `numba.core.cgutils`, the compiler options `_nrt` and `no_cfunc_wrapper`, and
the methods `make_array`, `populate_array`, `get_value_type` and `get_dummy_value` of an intrinsic's
context. If one moves, users get one warning and a slower job, and the tests fail.
"""
