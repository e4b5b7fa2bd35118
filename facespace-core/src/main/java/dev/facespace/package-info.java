/** What every other package shares: the one exception, progress reports and the worker threads. */
@NullMarked
package dev.facespace;

import org.jspecify.annotations.NullMarked;
