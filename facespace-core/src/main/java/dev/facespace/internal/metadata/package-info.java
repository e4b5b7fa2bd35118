/** Dates and named face regions, in photos and in their XMP sidecars. Not part of the API. */
@NullMarked
package dev.facespace.internal.metadata;

import org.jspecify.annotations.NullMarked;
