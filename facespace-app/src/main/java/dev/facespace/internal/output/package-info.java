/** What the command line and the web app share. */
@NullMarked
package dev.facespace.internal.output;

import org.jspecify.annotations.NullMarked;
