/** Matrices and samples, and their products and factorisations on BLAS and LAPACK. */
@NullMarked
package dev.facespace.linalg;

import org.jspecify.annotations.NullMarked;
