/** The bytes of stored values. Not part of the API. */
@NullMarked
package dev.facespace.internal.codec;

import org.jspecify.annotations.NullMarked;
