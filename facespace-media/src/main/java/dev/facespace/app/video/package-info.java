/** Video from files, cameras and streams, and a log of who appears in it. */
@NullMarked
package dev.facespace.app.video;

import org.jspecify.annotations.NullMarked;
