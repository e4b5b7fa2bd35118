/** Finds faces in pictures, places their landmarks and cuts them out aligned. */
@NullMarked
package dev.facespace.detect;

import org.jspecify.annotations.NullMarked;
