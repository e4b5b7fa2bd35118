package dev.facespace.internal.web;

import dev.facespace.FacespaceException;
import dev.facespace.image.Format;
import dev.facespace.image.Image;
import dev.facespace.image.UnreadablePictureException;
import io.javalin.http.Context;
import jakarta.servlet.MultipartConfigElement;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.Part;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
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

  static Upload of(Context request, long limit, Path scratch) {
    return request.isMultipartFormData() ? ofForm(request, limit, scratch) : ofBody(request, limit);
  }

  static Upload ofBody(Context request, long limit) {
    if (request.req().getContentLengthLong() > limit) {
      throw Limits.tooLarge(limit);
    }
    return new Upload(nameIn(request, ""), Map.of(), request.req()::getInputStream, limit);
  }

  private static Upload ofForm(Context request, long limit, Path scratch) {
    if (request.req().getContentLengthLong() > limit + SMALL) {
      throw Limits.tooLarge(limit);
    }
    request.attribute(
        ServletContextRequest.MULTIPART_CONFIG_ELEMENT,
        new MultipartConfigElement(scratch.toString(), -1, limit + SMALL, SMALL));
    Map<String, String> fields = new HashMap<>();
    List<Part> files = new ArrayList<>();
    try {
      for (Part part : request.req().getParts()) {
        if (part.getSubmittedFileName() != null) {
          files.add(part);
        } else if (part.getName() != null) {
          byte[] text = new Upload("", Map.of(), part::getInputStream, Limits.MEGABYTE).bytes();
          fields.put(part.getName(), text(text));
        }
      }
    } catch (IOException | ServletException e) {
      request.header("Connection", "close"); // Jetty reads no further after a faulty form.
      Request whole = ServletContextRequest.getServletContextRequest(request.req());
      throw Request.getContentBytesRead(whole) > limit
          ? Limits.tooLarge(limit)
          : broken(e, "The form is damaged or cut off. Send it again.");
    }
    if (files.size() != 1) {
      throw new Problem(400, "The form holds %s files, but must hold one.".formatted(files.size()));
    }
    Part file = files.get(0);
    return new Upload(
        nameIn(request, file.getSubmittedFileName()), fields, file::getInputStream, limit);
  }

  private static String text(byte[] bytes) {
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw notText();
    }
  }

  static Problem notText() {
    return new Problem(400, "A parameter is not UTF-8 text. In a query, é is %C3%A9 and % is %25.");
  }

  private static Problem broken(Throwable failure, String words) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
            .anyMatch(TimeoutException.class::isInstance)
        ? new Problem(408, "The upload came too slowly. Send it again.")
        : new Problem(400, words);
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
      throw broken(e, "The upload broke off, or the disk is full. Send it again.");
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
      boolean tooLarge =
          e instanceof UnreadablePictureException unreadable && unreadable.isTooLarge();
      throw new Problem(tooLarge ? 413 : 422, message);
    }
  }
}
