/** Pictures and their geometry: reading, warping, filtering, drawing and writing. */
@NullMarked
package dev.facespace.image;

import org.jspecify.annotations.NullMarked;
