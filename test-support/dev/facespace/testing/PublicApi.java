package dev.facespace.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Compares a module's public API with its {@code api.txt}. */
public final class PublicApi {
  private static final String INTERNAL = "dev.facespace.internal.";

  private PublicApi() {}

  /** With {@code -Dapi.update}, it rewrites the listing first. */
  public static void check() throws IOException {
    Path classes = Path.of("target/classes");
    List<Class<?>> types;
    try (Stream<Path> files = Files.walk(classes)) {
      types =
          files
              .map(file -> classes.relativize(file).toString().replaceAll("[/\\\\]", "."))
              .filter(name -> name.endsWith(".class") && !name.startsWith(INTERNAL))
              .map(name -> name.replaceFirst("\\.class$", ""))
              .sorted()
              .<Class<?>>map(PublicApi::load)
              .filter(PublicApi::isVisible)
              .toList();
    }
    List<String> lines = types.stream().flatMap(PublicApi::describe).toList();
    assertThat(lines)
        .as("Mark these @Internal, or give them public types")
        .filteredOn(line -> line.contains(INTERNAL))
        .isEmpty();

    Path listing = Path.of("api.txt");
    if (System.getProperty("api.update") != null) {
      Files.write(listing, lines);
    }
    assertThat(String.join("\n", lines))
        .as("The public API has changed. If that is meant, run the tests with -Dapi.update.")
        .isEqualTo(String.join("\n", Files.readAllLines(listing)));
  }

  private static Class<?> load(String name) {
    try {
      return Class.forName(name, false, PublicApi.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new LinkageError(name, e);
    }
  }

  private static boolean isVisible(Class<?> type) {
    return Modifier.isPublic(type.getModifiers())
        && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
  }

  /** The type with its supertypes, and then a line for each member. */
  private static Stream<String> describe(Class<?> type) {
    String supertypes =
        Stream.concat(
                Stream.ofNullable(type.getGenericSuperclass()),
                Stream.of(type.getGenericInterfaces()))
            .map(parent -> " : " + parent.getTypeName())
            .filter(
                parent ->
                    !parent.matches(".*java\\.lang\\.(Object|Record|Enum.*)")
                        && !parent.contains(INTERNAL))
            .reduce("", String::concat);
    Stream<String> members =
        Stream.of(
                type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
            .flatMap(
                all ->
                    Arrays.stream(all)
                        .filter(PublicApi::isApi)
                        .map(member -> signature(member, type))
                        .sorted());
    return Stream.concat(Stream.of(type.getName() + shortened(supertypes)), members);
  }

  private static boolean isApi(AccessibleObject element) {
    Member member = (Member) element;
    return (Modifier.isPublic(member.getModifiers()) || Modifier.isProtected(member.getModifiers()))
        && !member.isSynthetic()
        && !member.getName().matches("equals|hashCode|toString|valueOf")
        && Arrays.stream(element.getAnnotations())
            .noneMatch(mark -> mark.annotationType().getName().equals(INTERNAL + "Internal"));
  }

  private static String signature(AccessibleObject member, Class<?> type) {
    String full =
        member instanceof Field field
            ? field.toGenericString()
            : ((Executable) member).toGenericString();
    return "  "
        + shortened(
            full.replace(type.getName() + ".", "")
                .replaceAll("\\b(public|final|synchronized) ", ""));
  }

  /** Without the packages, but for internal ones. */
  private static String shortened(String text) {
    return text.replaceAll("(?<![\\w.])(?!" + INTERNAL + ")([a-z]\\w*\\.)+(?=[A-Z])", "");
  }
}
