/** What the picture and video codecs share. Not part of the API. */
@NullMarked
package dev.facespace.internal.codec;

import org.jspecify.annotations.NullMarked;
