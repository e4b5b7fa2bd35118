/** Picture files to pixels and back, and the resampling of those pixels. */
@NullMarked
package dev.facespace.internal.codec;

import org.jspecify.annotations.NullMarked;
