"""What the source-built runtime is made of. Any edit here gives it a new name in the cache."""

from typing import NamedTuple

PYODIDE = "0.29.5"
PYGAME = "2.5.8"

# A side module loads only if its Emscripten and CPython match the ones Pyodide was built with.
CONDA_PACKAGES = ("emscripten=4.0.9", "python=3.13", "pip")
PIP_PACKAGES = ("cython==3.3.2", "unearth==0.19.0")
PYTHON_HEADERS = "include/python3.13"
SYSCONFIG = "_sysconfigdata__emscripten_wasm32-emscripten.py"

DEBIAN_SUITE = "bookworm"
DEBIAN_SOURCES = ("libsdl2", "libsdl2-ttf", "libsdl2-mixer", "libsdl2-image", "freetype")


class Archive(NamedTuple):
    file: str
    sha256: str


# Keyed by the folder that each is unpacked to.
ARCHIVES = {
    "pyodide": Archive(
        f"pyodide-{PYODIDE}.tgz",
        "6749b10ee515a1458ecea36d860c8ce2a48366e85b3f92d749ad1840e4aff181",
    ),
    "pygame": Archive(
        f"pygame_ce-{PYGAME}.tar.gz",
        "3c8e69088ead310037972c391306ea58e74d7296b35d1890067749235fd554ba",
    ),
    "sdl": Archive(
        "libsdl2_2.26.5+dfsg.orig.tar.gz",
        "b3f2c822151804125d08db94c65852f711c2e5df2145a59da120748dc32eb9c3",
    ),
    "ttf": Archive(
        "libsdl2-ttf_2.20.1+dfsg.orig.tar.xz",
        "89a5712f569ef3444b3388561eaa3cfa2ddfe2551c3146efac774a88c2e2e8af",
    ),
    "mixer": Archive(
        "libsdl2-mixer_2.6.2+dfsg.orig.tar.xz",
        "648d9545a92a4839b5edecc775d54608516bc8963d609a8d2193df94518ca072",
    ),
    "image": Archive(
        "libsdl2-image_2.6.3+dfsg.orig.tar.gz",
        "6ab05c624f6c7a5d2701e36d6b16079be8c6445fca29f6f0a85eb8e746b4b3d6",
    ),
    "freetype": Archive(
        "freetype_2.12.1+dfsg.orig.tar.xz",
        "7dedb6b9adf331559daea614a83b8de42a753e685ec8e1c4bdb4529eb880b0d1",
    ),
}


class Library(NamedTuple):
    """C files, as globs under `folder`, and their flags; both separated by white space."""

    folder: str
    globs: str
    flags: str = ""


LIBRARIES = (
    Library(
        "sdl/src",
        """
        *.c atomic/*.c cpuinfo/*.c events/*.c file/*.c stdlib/*.c loadso/dlopen/*.c
        audio/*.c audio/emscripten/*.c audio/dummy/*.c audio/disk/*.c
        filesystem/emscripten/*.c
        haptic/*.c haptic/dummy/*.c
        joystick/*.c joystick/emscripten/*.c
        locale/*.c locale/emscripten/*.c
        misc/*.c misc/emscripten/*.c
        power/*.c power/emscripten/*.c
        render/*.c render/opengles2/*.c render/software/*.c
        sensor/*.c sensor/dummy/*.c
        thread/*.c thread/generic/*.c
        timer/*.c timer/unix/*.c
        video/*.c video/emscripten/*.c video/dummy/*.c video/yuv2rgb/*.c
        """,
        "-fwrapv-pointer",
    ),
    Library(
        "freetype/src",
        """
        base/ftbase.c base/ftbbox.c base/ftbitmap.c base/ftdebug.c base/ftglyph.c base/ftinit.c
        base/ftmm.c base/ftstroke.c base/ftsynth.c base/ftsystem.c cache/ftcache.c gzip/ftgzip.c
        autofit/autofit.c psnames/psnames.c raster/raster.c sfnt/sfnt.c smooth/smooth.c
        truetype/truetype.c
        """,
        "-DFT2_BUILD_LIBRARY -DFT_CONFIG_MODULES_H=<freetype_modules.h>",
    ),
    Library("ttf", "SDL_ttf.c"),
    Library("mixer/src", "*.c codecs/*.c", "-DMUSIC_WAV -Imixer/src -Imixer/src/codecs"),
    Library("image", "IMG*.c", "-DUSE_STBIMAGE -DLOAD_PNG -DLOAD_BMP -DSDL_IMAGE_SAVE_JPG=0"),
)

FREETYPE_MODULES = {
    "autofit_module_class": "FT_Module_Class",
    "tt_driver_class": "FT_Driver_ClassRec",
    "psnames_module_class": "FT_Module_Class",
    "sfnt_module_class": "FT_Module_Class",
    "ft_smooth_renderer_class": "FT_Renderer_Class",
    "ft_raster1_renderer_class": "FT_Renderer_Class",
}

# With BUILD_STATIC, base.c includes nearly all of pygame's other C files.
PYGAME_LIBRARY = Library(
    "pygame/src_c",
    "base.c bitmask.c rotozoom.c SDL_gfx/SDL_gfxPrimitives.c cython/pygame/_sdl2/*.c",
    """
    -DBUILD_STATIC=1 -Ipygame/src_c -Ipygame/src_c/include -Iheaders/python -DPG_VERSION_TAG=""
    -DPG_MAJOR_VERSION={} -DPG_MINOR_VERSION={} -DPG_PATCH_VERSION={}
    """.format(*PYGAME.split(".")),
)
CYTHON_MODULES = ("audio", "mixer", "sdl2", "video")

# Globs under src_py. The rest of it is hooks for desktop packagers and their icons.
PYGAME_FILES = ("*.py", "_sdl2/*.py", "freesansbold.ttf", "pygame_icon.bmp")
EXTENSION = "base.cpython-313-wasm32-emscripten.so"

ABI_FLAGS = "-fwasm-exceptions -sSUPPORT_LONGJMP=wasm"
COMPILE_FLAGS = f"""
    -O2 -g0 -fPIC {ABI_FLAGS}
    -Iheaders -Isdl/include -Ifreetype/include -Ittf -Imixer/include -Iimage
"""
# -O2 here would call wasm-opt, and conda-forge's is too old for this Emscripten.
LINK_FLAGS = f"-O1 {ABI_FLAGS} -sSIDE_MODULE=2 -sWASM_BIGINT -sEXPORTED_FUNCTIONS=_PyInit_base"
