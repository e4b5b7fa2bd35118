/** The bytes of stored values. Not part of the API. */
@NullMarked
package dev.facespace.internal.bytes;

import org.jspecify.annotations.NullMarked;
