/** Sorts folders of photos by person. {@link dev.facespace.album.Album} is the way in. */
@NullMarked
package dev.facespace.album;

import org.jspecify.annotations.NullMarked;
