/** The decoders that the core finds by {@link java.util.ServiceLoader}. */
@NullMarked
package dev.facespace.internal.media.decoders;

import org.jspecify.annotations.NullMarked;
