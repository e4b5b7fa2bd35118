/** What the command line and the web app share. */
@NullMarked
package dev.facespace.app;

import org.jspecify.annotations.NullMarked;
