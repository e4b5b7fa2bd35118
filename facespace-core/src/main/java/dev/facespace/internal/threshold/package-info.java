/**
 * From a ranking to a verdict: how often impostors, who are not the person, score as high, and the
 * test for a face.
 */
@NullMarked
package dev.facespace.internal.threshold;

import org.jspecify.annotations.NullMarked;
