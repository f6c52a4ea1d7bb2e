namespace adjudge_driver_
{
    using System;
    using System.Reflection;

    /// <summary>A type of the signature, from text such as <c>int:2:square</c>. A char has the leaf "string".</summary>
    sealed class Shape
    {
        public readonly string Leaf;
        public readonly int Depth;
        public readonly bool IsSquare;

        public Shape(string description)
        {
            string[] parts = description.Split(':');
            Leaf = parts[0];
            Depth = parts[1][0] - '0';
            IsSquare = parts[2] == "square";
        }
    }

    /// <summary>A method or a constructor of the signature, and the student's that stands for it.</summary>
    sealed class Routine
    {
        const BindingFlags Declared =
            BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.DeclaredOnly;

        public readonly string Label;
        public readonly Shape Result;
        public readonly Shape[] Parameters;
        readonly string name;
        MethodBase target;
        ParameterInfo[] declared;

        public Routine(string description)
        {
            string[] words = description.Split(' ');
            Label = words[0];
            name = words[1];
            Result = new Shape(words[2]);
            Parameters = new Shape[words.Length - 3];
            for (int index = 0; index < Parameters.Length; index++)
            {
                Parameters[index] = new Shape(words[index + 3]);
            }
        }

        /// <summary>What type parameters stand for: the items of the first argument that these routines have.</summary>
        public static Type[] ItemTypes(Type[] parameters, params Routine[] routines)
        {
            // A class is made with a size, if anything, and its methods take the items.
            Routine first = Array.Find(routines, it => it != routines[0] && it.Parameters.Length > 0) ?? routines[0];
            Type item = Input.UsualType(first.Parameters.Length > 0 ? first.Parameters[0].Leaf : first.Result.Leaf);
            return Array.ConvertAll(parameters, parameter => item);
        }

        /// <summary>It is looked up at the first call, so that a missing method fails only the cases that need it.</summary>
        public MethodBase Find(Type owner, bool isConstructor)
        {
            for (Type place = owner; target == null; place = isConstructor ? null : place.BaseType)
            {
                if (place == null)
                {
                    throw new MissingMethodException(name + " is missing, or does not take the problem's arguments");
                }
                MethodBase[] candidates = isConstructor
                    ? (MethodBase[])place.GetConstructors(Declared)
                    : place.GetMethods(Declared | BindingFlags.Static);
                foreach (MethodBase candidate in candidates)
                {
                    if (isConstructor || IsNamed(candidate))
                    {
                        Consider(candidate);
                    }
                }
            }
            return target;
        }

        /// <summary>A property counts as a method without parameters.</summary>
        bool IsNamed(MethodBase method)
        {
            bool isGetter = method.IsSpecialName && method.Name.StartsWith("get_", StringComparison.Ordinal);
            string own = method.Name.Substring(isGetter ? 4 : 0);
            return string.Equals(own.Replace("_", ""), name.Replace("_", ""), StringComparison.OrdinalIgnoreCase);
        }

        void Consider(MethodBase candidate)
        {
            if (candidate.IsGenericMethodDefinition)
            {
                try
                {
                    candidate = ((MethodInfo)candidate).MakeGenericMethod(ItemTypes(candidate.GetGenericArguments(), this));
                }
                catch (ArgumentException)
                {
                    // The items do not meet its constraints.
                    return;
                }
            }
            ParameterInfo[] own = candidate.GetParameters();
            bool fits = own.Length >= Parameters.Length;
            for (int index = 0; fits && index < own.Length; index++)
            {
                fits = index < Parameters.Length ? Input.Fits(TypeOf(own[index]), Parameters[index]) : own[index].IsOptional;
            }
            if (fits && (target == null || Cost(candidate) < Cost(target)))
            {
                target = candidate;
            }
        }

        /// <summary>Of overloads, a public one comes first, and then the one whose types are most like the signature's.</summary>
        int Cost(MethodBase candidate)
        {
            ParameterInfo[] own = candidate.GetParameters();
            int cost = (candidate.IsPublic ? 0 : 10000) + own.Length * 100 + (candidate.Name == name ? 0 : 1);
            for (int index = 0; index < Parameters.Length; index++)
            {
                cost += Input.LeafOf(TypeOf(own[index]), Parameters[index]) == Input.UsualType(Parameters[index].Leaf) ? 0 : 2;
            }
            return cost;
        }

        static Type TypeOf(ParameterInfo parameter)
        {
            return parameter.ParameterType.IsByRef ? parameter.ParameterType.GetElementType() : parameter.ParameterType;
        }

        public object[] ReadArguments(MethodBase method, Input input)
        {
            declared = declared ?? method.GetParameters();
            var values = new object[declared.Length];
            for (int index = 0; index < values.Length; index++)
            {
                values[index] = index < Parameters.Length ? input.Read(TypeOf(declared[index]), Parameters[index]) : Type.Missing;
            }
            return values;
        }
    }
}
