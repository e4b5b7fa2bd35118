/**
 * The local web app and its HTTP API. The classes named {@code ...Api} each serve one page's
 * requests by calling the library; the page itself is a script among this package's resources.
 */
@NullMarked
package dev.facespace.app.web;

import org.jspecify.annotations.NullMarked;
