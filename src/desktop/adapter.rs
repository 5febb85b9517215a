//! Choosing a graphics adapter that works. Bevy takes the first that it is offered, and panics if that fails.

use bevy::{render::settings::WgpuSettings, tasks::block_on};
use wgpu::{Backends, Instance, InstanceDescriptor, RequestAdapterOptions};

/// Takes away each backend whose adapter gives no device, until one does.
pub(super) fn without_broken_backends(mut settings: WgpuSettings) -> WgpuSettings {
    let options =
        RequestAdapterOptions { power_preference: settings.power_preference, ..Default::default() };
    // With one to choose from, there is nothing to learn by trying it twice.
    while let Some(backends) =
        settings.backends.map(|all| all & Instance::enabled_backend_features())
        && backends.iter().count() > 1
    {
        let instance = Instance::new(InstanceDescriptor {
            backends,
            flags: settings.instance_flags,
            ..InstanceDescriptor::new_without_display_handle()
        });
        match block_on(instance.request_adapter(&options)) {
            Ok(adapter) if block_on(adapter.request_device(&Default::default())).is_err() => {
                settings.backends = Some(backends - Backends::from(adapter.get_info().backend));
            }
            _ => break,
        }
    }
    settings
}
