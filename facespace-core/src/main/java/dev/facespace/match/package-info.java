/** Distances between vectors, and exact nearest neighbours. */
@NullMarked
package dev.facespace.match;

import org.jspecify.annotations.NullMarked;
