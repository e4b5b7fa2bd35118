/** What video and still pictures share of FFmpeg. */
@NullMarked
package dev.facespace.internal.media;

import org.jspecify.annotations.NullMarked;
