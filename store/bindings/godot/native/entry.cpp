#include "store/bindings/godot/native/actions.hpp"
#include "store/bindings/godot/native/amount.hpp"
#include "store/bindings/godot/native/frame.hpp"
#include "store/bindings/godot/native/handle.hpp"
#include "store/bindings/godot/native/help.hpp"
#include "store/bindings/godot/web/page.hpp"

namespace waymark::godot {
namespace {

/// Exports must include the rules whether or not the developer has enabled the dock's plugin.
void start_export_plugin(void* instance, std::int32_t what, GDExtensionBool /*reversed*/) {
    constexpr std::int32_t notification_ready = 13;
    if (what != notification_ready) return;
    const Variant loader = Variant::singleton("ResourceLoader");
    const Variant script = loader.call("load", {"res://addons/waymark/editor/export_host.gd"});
    Variant::object(static_cast<Instance*>(instance)->owner).call("add_child", {script.call("new")});
}

constinit const Class editor_class{.name = "WaymarkEditorHook",
                                   .parent = "EditorPlugin",
                                   .make = [] { return new Instance; },
                                   .notify = start_export_plugin};

constexpr std::array scene_classes{&amount_class, &frame_class, &native_class, &actions_class};

void initialize(void* /*data*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        for (const Class* type : scene_classes) register_class(*type);
        if constexpr (is_on_the_web) enter_page();
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        register_class(editor_class);
        engine.editor_add_plugin(Name(editor_class.name).raw());
        load_help();
    }
}

void deinitialize(void* /*data*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        if constexpr (is_on_the_web) leave_page();
        for (const Class* type : scene_classes) unregister_class(*type);
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        engine.editor_remove_plugin(Name(editor_class.name).raw());
        unregister_class(editor_class);
    }
}

}  // namespace
}  // namespace waymark::godot

#ifdef _WIN32
#define WAYMARK_ENTRY __declspec(dllexport)
#else
#define WAYMARK_ENTRY __attribute__((visibility("default")))
#endif

extern "C" WAYMARK_ENTRY GDExtensionBool waymark_godot_init(GDExtensionInterfaceGetProcAddress find,
                                                            GDExtensionClassLibraryPtr library,
                                                            GDExtensionInitialization* initialization) {
    using namespace waymark::godot;
    if (!load_engine(find, library)) return 0;
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, initialize, deinitialize};
    return 1;
}
