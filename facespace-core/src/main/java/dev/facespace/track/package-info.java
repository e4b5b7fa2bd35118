/** Follows faces through timed pictures, and says who made each visit. */
@NullMarked
package dev.facespace.track;

import org.jspecify.annotations.NullMarked;
