/** Video from files, cameras and streams, and a log of who appears in it. */
@NullMarked
package dev.facespace.media;

import org.jspecify.annotations.NullMarked;
