use std::fmt;
use std::str::FromStr;

use burn::backend::DispatchDevice;
use burn::tensor::{DType, Device as BurnDevice, Tensor, Transaction};

use crate::NetworkError;

/// Where a network runs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// `cpu`: Burn's flex backend, with the fused recurrence.
    #[default]
    Cpu,
    /// `gpu`: the first discrete, integrated or virtual GPU, in that order. Needs the feature `wgpu`.
    Gpu,
    /// `auto`: a GPU if this build and this machine have one, and otherwise the CPU.
    Auto,
    /// `ndarray`: Burn's older and slower CPU backend. Needs the feature `ndarray`.
    NdArray,
    /// `software-gpu`: a Vulkan driver that imitates a GPU, for tests. Needs the feature `wgpu`.
    SoftwareGpu,
}

impl Device {
    /// Opens the device, and says what [`Auto`](Self::Auto) stood for.
    pub fn open(self) -> Result<(Self, BurnDevice), NetworkError> {
        let opened = match self {
            Self::Auto => return Self::Gpu.open().or_else(|_| Self::Cpu.open()),
            Self::Cpu => BurnDevice::flex(),
            #[cfg(feature = "wgpu")]
            Self::Gpu => adapters::hardware()?,
            #[cfg(feature = "wgpu")]
            Self::SoftwareGpu => adapters::software()?,
            #[cfg(not(feature = "wgpu"))]
            Self::Gpu | Self::SoftwareGpu => return Err(NetworkError::MissingFeature("wgpu")),
            #[cfg(feature = "ndarray")]
            #[expect(deprecated, reason = "offered for those who ask for it by name")]
            Self::NdArray => BurnDevice::ndarray(),
            #[cfg(not(feature = "ndarray"))]
            Self::NdArray => return Err(NetworkError::MissingFeature("ndarray")),
        };
        Ok((self, opened))
    }

    fn name(self) -> &'static str {
        match self {
            Self::Cpu => "cpu",
            Self::Gpu => "gpu",
            Self::Auto => "auto",
            Self::NdArray => "ndarray",
            Self::SoftwareGpu => "software-gpu",
        }
    }
}

impl FromStr for Device {
    type Err = NetworkError;

    fn from_str(name: &str) -> Result<Self, NetworkError> {
        [Self::Cpu, Self::Gpu, Self::Auto, Self::NdArray, Self::SoftwareGpu]
            .into_iter()
            .find(|device| device.name() == name)
            .ok_or_else(|| NetworkError::UnknownName {
                kind: "device",
                name: name.to_owned(),
                choices: "cpu, gpu, auto, ndarray",
            })
    }
}

impl fmt::Display for Device {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// Burn opens an adapter once in a process and refuses a second request, so the outcome is kept.
#[cfg(feature = "wgpu")]
mod adapters {
    use std::sync::LazyLock;

    use burn::tensor::wgpu::WgpuBackend;
    use burn::tensor::{Device, DeviceKind};

    use crate::NetworkError;

    pub(super) fn hardware() -> Result<Device, NetworkError> {
        static OPENED: LazyLock<Result<Device, String>> = LazyLock::new(|| {
            let open = |kind| open(kind, WgpuBackend::Auto);
            open(DeviceKind::DiscreteGpu(0)).or_else(|cause| {
                let other = open(DeviceKind::IntegratedGpu(0));
                other.or_else(|_| open(DeviceKind::VirtualGpu(0))).map_err(|_| cause)
            })
        });
        OPENED.clone().map_err(NetworkError::NoGpu)
    }

    pub(super) fn software() -> Result<Device, NetworkError> {
        // Not OpenGL: wgpu panics if one thread lists its adapters while another is using one.
        static OPENED: LazyLock<Result<Device, String>> =
            LazyLock::new(|| open(DeviceKind::Cpu, WgpuBackend::Vulkan));
        OPENED.clone().map_err(NetworkError::NoGpu)
    }

    fn open(kind: DeviceKind, api: WgpuBackend) -> Result<Device, String> {
        Device::wgpu_options()
            .device_kind(kind)
            .graphics_api(api)
            .init()
            .map_err(|error| error.to_string())
    }
}

/// Whether the fused layers for the CPU can work on a tensor.
pub(crate) fn is_flex<const D: usize>(tensor: &Tensor<D>) -> bool {
    let device = tensor.device().without_autodiff();
    matches!((device.as_dispatch(), tensor.dtype()), (DispatchDevice::Flex(_), DType::F32))
}

/// Waits for a tensor's values.
pub(crate) fn read<const D: usize>(tensor: Tensor<D>) -> Result<Vec<f32>, NetworkError> {
    tensor.try_into_data().map_err(failure)?.try_into_vec().map_err(failure)
}

/// Waits once for the values of many tensors.
pub(crate) fn read_all<const D: usize>(
    tensors: impl IntoIterator<Item = Tensor<D>>,
) -> Result<Vec<Vec<f32>>, NetworkError> {
    let mut tensors = tensors.into_iter().peekable();
    if tensors.peek().is_none() {
        return Ok(Vec::new());
    }
    let all = tensors.fold(Transaction::default(), Transaction::register).try_execute();
    all.map_err(failure)?.into_iter().map(|data| data.try_into_vec().map_err(failure)).collect()
}

fn failure(error: impl fmt::Display) -> NetworkError {
    NetworkError::Device(error.to_string())
}
