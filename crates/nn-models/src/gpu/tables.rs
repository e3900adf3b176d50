//! Word vectors that stay on the GPU.

use burn::backend::ops::FloatTensorOps;
use burn::tensor::{Device, Tensor, TensorData};
use burn_cubecl::CubeBackend;
use burn_cubecl::tensor::CubeTensor;

use super::{capacity, raw, send};
use crate::embedding::lay_out;
use crate::layers::Sequences;
use crate::{Architecture, Input, NetworkError};

/// Each branch's table.
#[derive(Clone)]
pub(crate) struct Tables(pub Vec<CubeTensor>);

impl Tables {
    /// Sends tables with rows of this size.
    pub(crate) fn new(
        tables: &[Vec<f32>],
        size: usize,
        device: &Device,
    ) -> Result<Self, NetworkError> {
        let send = |table: &Vec<f32>| {
            let (values, most) = (table.len(), capacity(device));
            if values > most {
                return Err(NetworkError::Device(format!(
                    "the word vectors have {values} values, and this GPU holds {most} in one piece"
                )));
            }
            raw(Tensor::<2>::from_data(
                TensorData::new(table.clone(), [values / size, size]),
                device,
            ))
        };
        tables.iter().map(send).collect::<Result<_, _>>().map(Self)
    }

    /// As [`embed`](crate::embedding::embed) does, but the ids too are on the device.
    pub(crate) fn embed(
        &self,
        architecture: &Architecture,
        inputs: &[Input<'_>],
        for_training: bool,
    ) -> (Vec<Option<CubeTensor>>, Vec<Option<Sequences>>) {
        let like = &self.0[0];
        // Everything is sent before the first kernel.
        let sent = lay_out(architecture, inputs).into_iter().map(|laid_out| {
            let (words, layout) = laid_out?;
            layout.table(like);
            if for_training {
                layout.tokens_by_row(like, words.len());
            }
            Some((send(like, words), layout))
        });
        let sent: Vec<_> = sent.collect();
        let look_up = |(sent, table): (Option<(CubeTensor, _)>, &CubeTensor)| {
            let Some((words, layout)) = sent else { return (None, None) };
            let rows = CubeBackend::float_select(table.clone(), 0, words.clone());
            let rows = Tensor::from_primitive::<CubeBackend>(rows);
            (Some(words), Some(Sequences { rows, layout }))
        };
        sent.into_iter().zip(&self.0).map(look_up).unzip()
    }
}
