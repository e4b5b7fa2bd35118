package dev.facespace.app.web;

import dev.facespace.FacespaceException;
import dev.facespace.image.Format;
import dev.facespace.image.Image;
import io.javalin.http.Context;
import jakarta.servlet.MultipartConfigElement;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.Part;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.BoundedInputStream;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.server.Request;

/**
 * A file that came as a request's body or in its form. It can be read once, during the request.
 *
 * @param name what the sender calls it: only ever text, never a path to open
 * @param fields the form's other fields
 */
record Upload(
    String name, Map<String, String> fields, IOSupplier<InputStream> content, long limit) {
  /** Room for a form's boundaries and fields; and the size of a file that is kept in memory. */
  private static final int SMALL = 1 << 20;

  private static final int LONGEST_NAME = 1024;

  static Upload of(Context request, long limit) {
    return request.isMultipartFormData() ? ofForm(request, limit) : ofBody(request, limit);
  }

  static Upload ofBody(Context request, long limit) {
    if (request.req().getContentLengthLong() > limit) {
      throw Limits.tooLarge(limit);
    }
    return new Upload(nameIn(request, ""), Map.of(), request.req()::getInputStream, limit);
  }

  private static Upload ofForm(Context request, long limit) {
    if (request.req().getContentLengthLong() > limit + SMALL) {
      throw Limits.tooLarge(limit);
    }
    request.attribute(
        ServletContextRequest.MULTIPART_CONFIG_ELEMENT,
        new MultipartConfigElement(System.getProperty("java.io.tmpdir"), -1, limit + SMALL, SMALL));
    Map<String, String> fields = new HashMap<>();
    List<Part> files = new ArrayList<>();
    try {
      for (Part part : request.req().getParts()) {
        if (part.getSubmittedFileName() != null) {
          files.add(part);
        } else if (part.getName() != null) {
          byte[] text = new Upload("", Map.of(), part::getInputStream, Limits.MEGABYTE).bytes();
          fields.put(part.getName(), new String(text, StandardCharsets.UTF_8));
        }
      }
    } catch (IOException | ServletException e) {
      request.header("Connection", "close"); // Jetty reads no further after a faulty form.
      Request whole = ServletContextRequest.getServletContextRequest(request.req());
      throw Request.getContentBytesRead(whole) > limit
          ? Limits.tooLarge(limit)
          : new Problem(400, "The form is damaged or cut off. Send it again.");
    }
    if (files.size() != 1) {
      throw new Problem(400, "The form holds %s files, but must hold one.".formatted(files.size()));
    }
    Part file = files.get(0);
    return new Upload(
        nameIn(request, file.getSubmittedFileName()), fields, file::getInputStream, limit);
  }

  private static String nameIn(Context request, String submitted) {
    String name = Objects.requireNonNullElse(request.queryParam("file"), submitted);
    return name.isBlank() ? "upload" : name.substring(0, Math.min(name.length(), LONGEST_NAME));
  }

  byte[] bytes() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    copyTo(bytes);
    return bytes.toByteArray();
  }

  void copyTo(OutputStream out) {
    try (InputStream in =
        BoundedInputStream.builder().setInputStream(content.get()).setMaxCount(limit + 1).get()) {
      if (in.transferTo(out) > limit) {
        throw Limits.tooLarge(limit);
      }
    } catch (IOException e) {
      throw new Problem(400, "The upload broke off, or the disk is full. Send it again.");
    }
  }

  /** The picture in an upload's bytes, or the refusal that fits what is wrong with them. */
  static Image decode(byte[] bytes, String name) {
    try {
      return Image.decode(bytes, name);
    } catch (FacespaceException e) {
      String message = String.valueOf(e.getMessage());
      if (Format.of(bytes).isEmpty()) {
        throw new Problem(bytes.length == 0 ? 400 : 415, message);
      }
      throw new Problem(message.startsWith(name + " is too large") ? 413 : 422, message);
    }
  }
}
