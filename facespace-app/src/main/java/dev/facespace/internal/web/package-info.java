/**
 * The local web app and its HTTP API. The classes named {@code ...Api} each serve one kind of
 * request by calling the library; the pages are scripts among this package's resources.
 */
@NullMarked
package dev.facespace.internal.web;

import org.jspecify.annotations.NullMarked;
