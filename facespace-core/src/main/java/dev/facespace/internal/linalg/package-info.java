/** Tuned and native linear algebra: products, Gram and scatter matrices, eigenpairs. */
@NullMarked
package dev.facespace.internal.linalg;

import org.jspecify.annotations.NullMarked;
