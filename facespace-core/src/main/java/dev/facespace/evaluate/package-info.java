/** Measures how well a recipe recognises. */
@NullMarked
package dev.facespace.evaluate;

import org.jspecify.annotations.NullMarked;
