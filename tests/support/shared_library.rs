//! The crate as the tests built it, linked as a shared library, which spares compiling it twice.

extern crate levelsmith;
