//! Whole inputs. That of a class is a sequence of calls, and that of a function is the same with only the first call.

use std::sync::Arc;

use super::constraints::InferredConstraints;
use super::draw::{Style, draw};
use super::simpler;
use crate::function::{self, MethodCall};
use crate::model::{Pass, Signature};
use crate::stress::rng::Rng;
use crate::stress::shrink::stretches;

/// Only this many calls have their arguments made simpler. A longer sequence first has to lose calls.
const MOST_SIMPLIFIED_CALLS: usize = 50;

pub struct TypedInputs {
    signature: Arc<Signature>,
    /// For each of the signature's routines.
    constraints: Vec<Arc<InferredConstraints>>,
}

fn decode(signature: &Signature, input: &[u8]) -> Option<Vec<MethodCall>> {
    match signature.is_class() {
        true => function::decode_calls(signature, input),
        false => Some(vec![MethodCall { routine: 0, arguments: function::decode(signature, input)? }]),
    }
}

fn encode(signature: &Signature, calls: &[MethodCall]) -> Vec<u8> {
    match signature.is_class() {
        true => function::encode_calls(signature, calls),
        false => function::encode(signature, &calls[0].arguments),
    }
}

impl TypedInputs {
    /// Like the `inputs` of the problem's cases. With `are_hints`, a validator has the last word on what is valid.
    pub fn like(signature: &Signature, inputs: &[Arc<[u8]>], are_hints: bool) -> Self {
        let infer = |(index, routine)| {
            let calls = inputs.iter().filter_map(|input| decode(signature, input)).flatten();
            let examples = calls.filter(|call| call.routine == index).map(|call| call.arguments);
            Arc::new(InferredConstraints::of(routine, examples, are_hints))
        };
        Self {
            signature: Arc::new(signature.clone()),
            constraints: signature.routines().enumerate().map(infer).collect(),
        }
    }

    pub fn can_draw(&self) -> bool {
        self.constraints[0].can_draw()
    }

    /// `None` if no draw met the inferred constraints.
    pub fn draw(&self, step: usize, rng: &mut Rng) -> Option<Vec<u8>> {
        let (mut style, mut routines) = (Style::new(self.constraints[0].are_hints, step, rng), vec![0]);
        // Nothing is known of the arguments of a method that no case calls.
        let is_known = |it: &InferredConstraints| it.can_draw() || it.parameters.is_empty();
        let methods = (1..self.constraints.len()).filter(|&index| is_known(&self.constraints[index]));
        // Some faults need many calls of one method, so each sequence has its own mix.
        let mix: Vec<_> = methods.flat_map(|index| vec![index; [1, 1, 2, 4][rng.below(4)]]).collect();
        if !mix.is_empty() {
            style = style.with_one_spread(rng);
            routines.extend((0..=rng.below(3 * style.reach)).map(|_| mix[rng.below(mix.len())]));
        }
        let call =
            |routine: usize| Some(MethodCall { routine, arguments: draw(&self.constraints[routine], &style, rng)? });
        Some(encode(&self.signature, &routines.into_iter().map(call).collect::<Option<Vec<_>>>()?))
    }

    /// Fewer calls, and then simpler arguments for each.
    pub fn passes(&self, input: &[u8]) -> Vec<Pass> {
        let Some(calls) = decode(&self.signature, input).map(Arc::new) else { return Vec::new() };
        let mut passes: Vec<Pass> = Vec::new();
        if calls.len() > 1 {
            let (calls, signature) = (calls.clone(), self.signature.clone());
            passes
                .push(Box::new(stretches(calls.len() - 1).map(move |gone| {
                    encode(&signature, &[&calls[..gone.start + 1], &calls[gone.end + 1..]].concat())
                })));
        }
        for (position, call) in calls.iter().enumerate().take(MOST_SIMPLIFIED_CALLS) {
            for pass in simpler::passes(&self.constraints[call.routine], call.arguments.clone()) {
                let (calls, signature) = (calls.clone(), self.signature.clone());
                passes.push(Box::new(pass.map(move |arguments| {
                    let mut edited = calls.to_vec();
                    edited[position].arguments = arguments;
                    encode(&signature, &edited)
                })));
            }
        }
        passes
    }
}
