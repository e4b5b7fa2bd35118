/** The step of the build that writes the archives. */
@NullMarked
package dev.facespace.dist;

import org.jspecify.annotations.NullMarked;
