/** How alike different people can look, and the thresholds that follow. Not part of the API. */
@NullMarked
package dev.facespace.internal.threshold;

import org.jspecify.annotations.NullMarked;
