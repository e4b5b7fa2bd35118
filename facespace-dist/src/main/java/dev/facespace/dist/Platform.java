package dev.facespace.dist;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A platform that gets an archive, and which of the libraries' files it needs. */
@SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
enum Platform {
  LINUX_X86_64("linux-x86_64", "linux-x64", "Linux/x86_64", "linux-x86-64", "Linux/x86_64"),
  LINUX_ARM64("linux-arm64", "linux-aarch64", "Linux/aarch64", "linux-aarch64", "Linux/arm64"),
  MACOSX_X86_64("macosx-x86_64", "osx-x64", "Mac/x86_64", "darwin-x86-64", "Mac/x86_64"),
  MACOSX_ARM64("macosx-arm64", "osx-aarch64", "Mac/aarch64", "darwin-aarch64", "Mac/arm64"),
  WINDOWS_X86_64("windows-x86_64", "win-x64", "Windows/x86_64", "win32-x86-64", "Windows/x86_64");

  /** Native code, with what builds against it or debugs it. */
  private static final Pattern BINARY =
      Pattern.compile(".*(\\.(so(\\.\\d+)*|dll|dylib|jnilib|exe|a|lib|obj|exp|pdb)|\\.dSYM/.*)");

  /** What of a Bytedeco folder is loaded, if the part in brackets is not {@link #UNUSED}. */
  private static final Pattern LIBRARY =
      Pattern.compile("(?:lib)?(?:jni)?([^/.]+)(\\.\\d+)*\\.(so[.\\d]*|dll|dylib)");

  private static final Pattern UNUSED =
      Pattern.compile("openblas_full|opencv_(?!(core|imgproc|imgcodecs)\\d*$).*");

  private final String classifier;
  private final List<String> folders;

  /** With the platform's name at Bytedeco, and its folder in each jar that serves all platforms. */
  Platform(String classifier, String onnx, String sqlite, String jna, String jline) {
    this.classifier = classifier;
    folders =
        List.of(
            "ai/onnxruntime/native/" + onnx,
            "org/sqlite/native/" + sqlite,
            "com/sun/jna/" + jna,
            "org/jline/nativ/" + jline);
  }

  /** Whether a jar of this name is for every platform, or for this one. */
  boolean takes(String jar) {
    // oneDNN, for which JavaCPP needs OpenCL, is used only on x86.
    boolean needed = classifier.endsWith("x86_64") || !jar.matches("(dnnl|opencl)-.*-arm64\\.jar");
    return needed
        && Stream.of(values()).noneMatch(other -> other != this && jar.endsWith(other + ".jar"));
  }

  /** Whether an entry of a jar that it takes is needed. */
  boolean keeps(String entry) {
    String[] parts = entry.split("/", 5);
    if (entry.startsWith("org/bytedeco/") && parts.length == 5 && parts[3].equals(classifier)) {
      Matcher library = LIBRARY.matcher(parts[4]);
      return parts[4].isEmpty()
          || (library.matches() && !UNUSED.matcher(library.group(1)).matches());
    }
    return !BINARY.matcher(entry).matches()
        || folders.contains(entry.substring(0, Math.max(0, entry.lastIndexOf('/'))));
  }

  String launcher() {
    return this == WINDOWS_X86_64 ? "facespace.cmd" : "facespace";
  }

  @Override
  public String toString() {
    return classifier;
  }
}
