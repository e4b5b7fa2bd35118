/** Reads the files that OpenCV's face recognisers save. */
@NullMarked
package dev.facespace.internal.opencv;

import org.jspecify.annotations.NullMarked;
