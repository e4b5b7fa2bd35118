/**
 * Feature extractors, which turn a picture into a vector, and the steps that prepare a picture for
 * them. {@link dev.facespace.feature.FeatureExtractor} chains and joins them.
 */
@NullMarked
package dev.facespace.feature;

import org.jspecify.annotations.NullMarked;
