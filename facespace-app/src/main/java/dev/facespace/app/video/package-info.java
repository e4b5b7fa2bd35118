/** What FFmpeg decodes: video, AVIF and HEIC. */
@NullMarked
package dev.facespace.app.video;

import org.jspecify.annotations.NullMarked;
