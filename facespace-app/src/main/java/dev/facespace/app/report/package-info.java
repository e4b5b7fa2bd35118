/** The report: one page of figures about a gallery, a model or a table. */
@NullMarked
package dev.facespace.app.report;

import org.jspecify.annotations.NullMarked;
