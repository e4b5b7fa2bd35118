/** Principal components, discriminant axes and Gaussians, for any numeric data. */
@NullMarked
package dev.facespace.subspace;

import org.jspecify.annotations.NullMarked;
