/** Boxes, labels and contact sheets, drawn on pictures. */
@NullMarked
package dev.facespace.internal.draw;

import org.jspecify.annotations.NullMarked;
